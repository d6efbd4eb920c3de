"""Which files a run reads, and who else may read what is made from them."""

import logging
import stat
from contextlib import suppress
from pathlib import Path

from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.settings.schema import Settings
from lda_cli.sources.files import Source, resolve_inputs
from lda_cli.store.output import OutputFolder
from lda_cli.store.publish import SAVED, written_files

_OWNER, _GROUP, _OTHERS = 0o700, 0o070, 0o007


def find_inputs(inputs: list[Path], settings: Settings, output: OutputFolder, spool: Path) -> list[Source]:
    """Never the program's own outputs, nor the files that its settings name."""
    ours = [output.path / name for name in written_files(output.path)] + list(output.path.glob(f"*{SAVED}*"))
    own_files = {path.resolve() for path in ours}
    wanted = [path for path in inputs if path.resolve() not in own_files]
    if len(wanted) < len(inputs):
        named = next(path for path in inputs if path not in wanted)
        if not wanted:
            raise InputError(f"{named} is an output of the last run. To read it, choose another output folder with -o.")
        log.info("Leaving out %s and any other output of the last run.", named.name)
    skip = [*ours, output.model, output.classifier, output.decisions, *_files_in_settings(settings)]
    if not any(path.resolve().is_relative_to(output.path.resolve()) for path in wanted):
        skip.append(output.path)
    sources = resolve_inputs(wanted, spool, skip)
    for target in filter(None, (settings.data.output_path, settings.data.vocab_path)):
        if target.exists() and any(target.samefile(source.path) for source in sources):
            raise InputError(f"{target} is both an input and an output. Change data.output_path or data.vocab_path.")
    return sources


def allowed_mode(sources: list[Source], output: OutputFolder) -> int:
    """The widest permissions under which an output is no more readable than every input. A pipe is private."""
    group = output.private.stat().st_gid
    files = {source.path.resolve() for source in sources}
    # A closed folder hides its files too, but one that also holds the outputs hides them just as well.
    folders = {parent for file in files for parent in file.parents} - {*output.private.resolve().parents}
    mode = _OWNER | _GROUP | _OTHERS
    for path in (*files, *folders):
        status = path.stat()
        access = stat.S_IXOTH if path in folders else stat.S_IROTH
        for_others, for_group = status.st_mode & access, status.st_mode & access << 3
        if not for_others:
            mode &= ~_OTHERS
        if not (for_group and (for_others or status.st_gid == group)):
            mode &= ~_GROUP
    return mode


def restrict_logs(mode: int) -> None:
    """A message may quote a cell or a topic's words."""
    for handler in log.handlers:
        if isinstance(handler, logging.FileHandler) and (path := Path(handler.baseFilename)).is_file():
            with suppress(PermissionError):  # someone else's log
                path.chmod(path.stat().st_mode & mode)


def _files_in_settings(settings: Settings) -> list[Path]:
    values = [value for _, section in settings for name, value in section if name != "input_path"]
    items = (item for value in values for item in (value if isinstance(value, list) else [value]))
    return [item for item in items if isinstance(item, Path)]
