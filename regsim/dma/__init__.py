"""Data movement."""

from regsim.dma.copies import DataCopy, DataCopyExtParams, DataCopyPad, DataCopyPadExtParams

__all__ = ["DataCopy", "DataCopyExtParams", "DataCopyPad", "DataCopyPadExtParams"]
