"""The order of accesses to GM, between pipes and between cores."""
