"""The charts of one scenario or ruleset share the limits of a single chart, since it may name one file many times."""

from pathlib import Path

from refaid import limits
from refaid.engine.charts import Chart
from refaid.files import disk
from refaid.refusal import Refusal


class ChartAllowance:
    def __init__(self) -> None:
        self._bytes = 0
        self._cells = 0

    @property
    def is_spent(self) -> bool:
        return self._bytes > limits.FILE_BYTES or self._cells > limits.SHEET_CELLS

    def to_read(self, path: Path) -> Path:
        stamp = disk.stamp_of(path)
        self._bytes += stamp.size if stamp else 0
        self._check()
        return path

    def counted(self, chart: Chart) -> Chart:
        self._cells += len(chart.rows) * len(chart.columns)
        self._check()
        return chart

    def _check(self) -> None:
        if self.is_spent:
            raise Refusal(
                f"The charts together pass the limit of {limits.SHEET_CELLS:,} cells or {limits.FILE_BYTES:,} bytes. "
                "Use fewer, or smaller ones."
            )
