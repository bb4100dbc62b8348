"""The formats that a host may export."""

from typing import Literal, get_args

ExportFormat = Literal["uvtt", "foundry", "tiled", "image", "text", "graphml"]
EXPORT_FORMATS: tuple[ExportFormat, ...] = get_args(ExportFormat)
