"""All of setting.conf."""

from typing import Self

from pydantic import Field, model_validator

from lda_cli.settings.classify import ClassifySettings
from lda_cli.settings.data import DataSettings
from lda_cli.settings.lineage import LineageSettings
from lda_cli.settings.model import ModelSettings, SweepSettings
from lda_cli.settings.report import PostprocessSettings, ReportSettings
from lda_cli.settings.runtime import RuntimeSettings
from lda_cli.settings.section import Section
from lda_cli.settings.temporal import TemporalSettings
from lda_cli.settings.text import DictionarySettings, PhraseSettings, TextSettings
from lda_cli.settings.update import UpdateSettings


class Settings(Section):
    data: DataSettings = Field(default_factory=DataSettings)
    text: TextSettings = Field(default_factory=TextSettings)
    phrases: PhraseSettings = Field(default_factory=PhraseSettings)
    dictionary: DictionarySettings = Field(default_factory=DictionarySettings)
    model: ModelSettings = Field(default_factory=ModelSettings)
    sweep: SweepSettings = Field(default_factory=SweepSettings)
    postprocess: PostprocessSettings = Field(default_factory=PostprocessSettings)
    report: ReportSettings = Field(default_factory=ReportSettings)
    temporal: TemporalSettings = Field(default_factory=TemporalSettings)
    lineage: LineageSettings = Field(default_factory=LineageSettings)
    update: UpdateSettings = Field(default_factory=UpdateSettings)
    classify: ClassifySettings = Field(default_factory=ClassifySettings)
    runtime: RuntimeSettings = Field(default_factory=RuntimeSettings)

    @model_validator(mode="after")
    def _dynamic_topics_need_dates(self) -> Self:
        if self.model.kind == "dtm" and not self.temporal.time_field:
            raise ValueError(
                "model.kind: dtm follows topics over time. Name the column of dates in temporal.time_field"
            )
        return self
