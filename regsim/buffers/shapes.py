"""The shape that a tensor can carry."""

from __future__ import annotations

import math
from collections.abc import Sequence

from regsim.arch import Choice
from regsim.errors import bad_operand
from regsim.formats import LIMITS, U32
from regsim.isa import ANYWHERE, Braced, instruction
from regsim.lanes.numbers import describe, in_range, is_list

__all__ = ["DataFormat", "GetShapeSize", "ShapeInfo"]

MOST_DIMENSIONS = 8


class DataFormat(Choice):
    """The layout that a `ShapeInfo` names."""

    ND = 0
    NZ = 1
    NCHW = 2
    NC1HWC0 = 3
    NHWC = 4
    NCDHW = 5
    NDC1HWC0 = 6
    FRACTAL_Z_3D = 7


def _extents(dimensions: object, shape: object) -> list[int]:
    count = in_range(dimensions, 0, MOST_DIMENSIONS, "a ShapeInfo's number of dimensions")
    if not is_list(shape) or len(shape) < count:
        raise bad_operand(f"a ShapeInfo of {count} dimensions needs as many extents, not {describe(shape)}")
    return [in_range(extent, *LIMITS[U32], "a ShapeInfo's extent") for extent in shape[:count]]


class ShapeInfo:
    """`ShapeInfo(dim, shape)`, `ShapeInfo(dim, shape, format)`, or with an original dim and shape before the format."""

    def __init__(
        self,
        shape_dim: int = 0,
        shape: Sequence[int] = (),
        original_shape_dim: int | DataFormat | None = None,
        original_shape: Sequence[int] | None = None,
        data_format: DataFormat = DataFormat.ND,
    ) -> None:
        if isinstance(original_shape_dim, DataFormat):
            data_format = original_shape_dim
            original_shape_dim = None
        if not isinstance(data_format, DataFormat):
            raise bad_operand(f"a ShapeInfo's format is a DataFormat, not {describe(data_format)}")
        self.shape, self.data_format = _extents(shape_dim, shape), data_format
        same = original_shape_dim is None and original_shape is None
        self.original_shape = list(self.shape) if same else _extents(original_shape_dim, original_shape)
        self.shape_dim, self.original_shape_dim = len(self.shape), len(self.original_shape)

    @classmethod
    def of(cls, given: object, name: str) -> ShapeInfo:
        """A checked copy of an operand, which may be a tuple of the constructor's arguments."""
        if isinstance(given, ShapeInfo):
            return cls(given.shape_dim, given.shape, given.original_shape_dim, given.original_shape, given.data_format)
        if not isinstance(given, tuple) or len(given) > 5:
            raise bad_operand(f"{name} takes a ShapeInfo, not {describe(given)}")
        return cls(*given)


@instruction(ANYWHERE)
def GetShapeSize(shape_info: Braced[ShapeInfo]) -> int:
    """The product of a shape's extents."""
    return math.prod(ShapeInfo.of(shape_info, "GetShapeSize").shape)
