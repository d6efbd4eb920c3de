"""The `update` section: how `lda update` weighs old documents against new ones."""

from pydantic import PositiveFloat

from lda_cli.settings.section import Section


class UpdateSettings(Section):
    half_life_days: PositiveFloat | None = None
    """Days in which old documents lose half their weight: by their dates, else by the clock. By default none fade."""
