"""Moving a committed run's files into the output folder, without harm to any file that a person made or changed.

A run holds its outputs under out/, with a plan. Finishing takes only renames, so a full disk cannot stop it, and it can
be repeated after a kill. Its last step turns the run's list of files into the folder's ledger.
"""

import os
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.store.files import digests_in, file_digest, move, read_json, write_json
from lda_cli.store.meta import META, PROGRAM

STAGED = "out"
LEDGER = ".lda/written.json"
DECISIONS = "decisions.yaml"
RUN_FILE = "run.json"
SAVED = ".saved-"

_PLAN = "plan.json"
_NEXT_LEDGER = "written.json"


def written_files(output: Path) -> dict[str, str]:
    """The files here that the program wrote, each with the checksum that it had then."""
    if (output / LEDGER).exists():
        return read_json(output / LEDGER)
    # The folder was copied without its hidden part. These two files list the others.
    files: dict[str, str] = {}
    for index in (RUN_FILE, f"model/{META}"):
        with suppress(OSError, ValueError, KeyError, TypeError):
            content = read_json(output / index)
            if content["program"] == PROGRAM:
                listed = {Path(index).parent / name: checksum for name, checksum in content["files"].items()}
                files |= {path.as_posix(): checksum for path, checksum in listed.items()}
                files[index] = file_digest(output / index)
    return files


def refuse_foreign(output: Path, names: list[str]) -> None:
    ours = written_files(output)
    for name in names:
        path = output / name
        if path.is_dir() or (os.path.lexists(path) and name not in (*ours, DECISIONS)):
            raise InputError(
                f"{path} is in the way of an output, and lda did not write it. Move it, or use another folder."
            )


def plan(run: Path, output: Path, elsewhere: dict[str, Path], expendable: dict[str, str]) -> None:
    """`elsewhere` sends staged files to paths of the user's choice. `expendable` holds the checksums of changed files
    whose content the run has taken in.
    """
    staged, ours = digests_in(run / STAGED), written_files(output)
    targets = {name: _name_in(output, elsewhere.get(name, output / name)) for name in staged}
    if len(set(targets.values())) < len(targets):
        raise InputError("data.vocab_path or data.output_path has the name of another output. Change it.")
    refuse_foreign(output, list(filter(_is_inside, targets.values())))
    ledger = {targets[name]: checksum for name, checksum in staged.items() if name != DECISIONS}
    stale = [name for name in ours if name not in ledger and _is_inside(name)]
    write_json(run / _PLAN, {"targets": targets, "stale": stale, "expendable": ours | expendable})
    write_json(run / _NEXT_LEDGER, ledger)


def add(staged: Path, output: Path) -> None:
    """Publish one file that belongs to no run. The next run replaces or removes it."""
    refuse_foreign(output, [staged.name])
    ours, target = written_files(output), output / staged.name
    if target.exists() and file_digest(target) != ours[staged.name]:
        _save_aside(target)
    write_json(staged.with_name(_NEXT_LEDGER), ours | {staged.name: file_digest(staged)})
    move(staged.with_name(_NEXT_LEDGER), output / LEDGER)
    move(staged, target)


def is_pending(run: Path) -> bool:
    return os.path.exists(run / _NEXT_LEDGER)  # noqa: PTH110 (false, and no error, for another user's folder)


def finish(run: Path, output: Path) -> None:
    steps = read_json(run / _PLAN)
    moves = {run / STAGED / name: target for name, target in steps["targets"].items() if (run / STAGED / name).exists()}

    def is_expendable(name: str) -> bool:
        return name.startswith("model/") or file_digest(output / name) == steps["expendable"].get(name)

    # Reading comes first, so that the outputs are a mixture for as short a time as can be.
    for name in steps["stale"]:
        if (output / name).is_file() and not is_expendable(name):
            _save_aside(output / name)
    for staged, name in moves.items():
        if (output / name).is_file() and not is_expendable(name) and file_digest(output / name) != file_digest(staged):
            _save_aside(output / name)
    for staged, name in moves.items():
        move(staged, output / name)
    for name in steps["stale"]:
        if (output / name).is_file():
            (output / name).unlink()
    move(run / _NEXT_LEDGER, output / LEDGER)


def _save_aside(path: Path) -> None:
    day = f"{datetime.now():%Y%m%d}"
    names = (path.with_name(f"{path.stem}{SAVED}{day}-{number}{path.suffix}") for number in count(1))
    saved = path.rename(next(name for name in names if not name.exists()))
    if path.name == DECISIONS:
        log.warning("The earlier decisions no longer apply. They are saved as %s.", saved)
    else:
        advice = " Apply a review in it with `lda review`." if path.suffix == ".xlsx" else ""
        log.warning("%s is not as lda wrote it, so it is saved aside as %s.%s", path.name, saved, advice)


def _name_in(output: Path, path: Path) -> str:
    return (path.relative_to(output) if path.is_relative_to(output) else path).as_posix()


def _is_inside(name: str) -> bool:
    return not Path(name).is_absolute() and ".." not in Path(name).parts
