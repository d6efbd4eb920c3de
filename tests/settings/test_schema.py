"""The JSON Schema that editors use, judged by a real validator."""

import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from lda_cli.core.bundled import bundled
from lda_cli.core.errors import InputError
from lda_cli.settings.load import load_settings
from lda_cli.settings.request import SCHEMA_FILE, Request
from lda_cli.settings.schema import Settings
from tests.support import EVERY_PARAMETER

SCHEMA = json.loads(bundled(SCHEMA_FILE).read_bytes())
SHIPPED = bundled("setting.conf").read_text(encoding="utf-8")
CLASSIC = f"""
{EVERY_PARAMETER}
temporal: {{time_field: create_time, window_unit: month, window_size: 1, start_date: "2024-01-01", end_date: "2024-12-31"}}
"""  # noqa: E501
GOOD = [
    CLASSIC,
    CLASSIC.replace("1e-3", "0.001"),  # as YAML 1.2 reads it
    SHIPPED,
    SHIPPED.replace("\n  # ", "\n  "),
    json.dumps(Settings().model_dump(mode="json")),
    "",
    "model:\ntext: {language: , keep_terms: [007, 5G]}",
    "data: {input_path: [a.csv, b.csv], sheet: 2024, group_fields: region}",
    "model: {beta_schedule: [0.1, 1e-2]}\nsweep: {k_values: 8}\ndictionary: {min_df: 2, max_df: 0.5}",
]
BAD = [
    "modle: {n_topics: 5}",
    "model: {n_topic: 5}",
    "model: {n_topics: 0}",
    "model: {n_topics: 2.5}",
    "model: {alpha: lots}",
    "model: {kind: nmf}",
    "model: {beta_schedule: [0.1]}",
    "sweep: {k_values: []}",
    "sweep: {k_values: [5, many]}",
    "report: {mask: maybe}",
    "postprocess: {min_topic_prob: 1}",
    "for_input: {a.csv: {data: {txt_field: body}}}",
]


def test_it_is_a_schema_that_describes_every_setting():
    Draft7Validator.check_schema(SCHEMA)
    described = {
        section: {key for key, setting in content["properties"].items() if setting["description"]}
        for section, content in SCHEMA["definitions"].items()
    }
    assert described == {section: set(values) for section, values in Settings().model_dump().items()}


@pytest.mark.parametrize("text", GOOD + BAD, ids=lambda text: text[:40])
def test_it_agrees_with_lda(text, tmp_path):
    (tmp_path / "setting.conf").write_text(text, encoding="utf-8")
    try:
        loaded = bool(load_settings(Request.read(tmp_path / "setting.conf")))
    except InputError:
        loaded = False
    assert Draft7Validator(SCHEMA).is_valid(yaml.safe_load(text)) == loaded == (text in GOOD)


def test_init_puts_the_current_schema_where_the_settings_point(lda, tmp_path):
    (tmp_path / SCHEMA_FILE).write_text("{}")
    lda("init", cwd=tmp_path).ok()
    settings = (tmp_path / "setting.conf").read_text(encoding="utf-8")
    named = re.search(r"(?m)^# yaml-language-server: \$schema=(\S+)$", settings)[1]
    assert json.loads((tmp_path / named).read_bytes()) == SCHEMA
