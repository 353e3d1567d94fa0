"""Everything that writes: play, seating, the clock, the bank and grading."""
