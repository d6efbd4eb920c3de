"""Standard input, through real pipes."""

import gzip
import json
import subprocess
import sys

import pytest

from tests.sources.samples import CHINESE, ENGLISH, delimited, table, workbook

SCRIPT = """
import json, sys
from pathlib import Path
from lda_cli.settings.schema import Settings
from lda_cli.sources.load import stream

for batch in stream([Path("-")], Settings(temporal={"time_field": "absent"}, data={"group_fields": "absent"})):
    print(json.dumps(batch.texts), flush=True)
print(json.dumps([name for name in ("pandas", "pyarrow") if name in sys.modules]))
"""


@pytest.mark.parametrize(
    ("start", "row"),
    [("", "{}\n"), ("id,text\n", '7,"{}"\n'), ("", '{{"text": "{}"}}\n')],
    ids=["lines", "csv", "json"],
)
def test_each_row_is_answered_before_the_next_is_sent(start, row):
    with subprocess.Popen([sys.executable, "-c", SCRIPT], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(start.encode())
        for text in [ENGLISH[0], CHINESE[0]]:
            process.stdin.write(row.format(text).encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline()) == [text]
        process.stdin.close()
        assert json.loads(process.stdout.readline()) == []


@pytest.mark.parametrize(
    "content", [gzip.compress(delimited(table(ENGLISH)).encode()), workbook(A=table(ENGLISH))], ids=["gzip", "xlsx"]
)
def test_packed_formats_on_a_pipe(content):
    done = subprocess.run([sys.executable, "-c", SCRIPT], input=content, capture_output=True, check=True)
    assert json.loads(done.stdout.splitlines()[0]) == ENGLISH
