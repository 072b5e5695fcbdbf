"""The CTRL register, whose bits choose between saturating and IEEE behaviour."""


class Ctrl(int):
    """A value of the register. Compiled code is specialised on it."""

    def bit(self, position: int) -> bool:
        return bool(self >> position & 1)

    @property
    def saturates_narrow_floats(self) -> bool:
        return not self.bit(48)

    @property
    def keeps_fp8_nan(self) -> bool:
        return self.bit(50)

    @property
    def saturates_integers(self) -> bool:
        return self.bit(53)

    @property
    def saturates_integer_casts(self) -> bool:
        return not self.bit(59)

    @property
    def overrides_sat_mode(self) -> bool:
        return self.bit(60)


#: At kernel entry. The manual lists bit 48 as 0, but 1 has been reported from an Ascend 950.
DEFAULT_CTRL = Ctrl(1 << 48 | 1 << 60)
