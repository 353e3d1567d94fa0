"""The felt, and the frames that carry it to a browser. docs/frames.md describes them.

`frames.felt_frame` makes a frame from rules and a round alone. A live table adds its seats, shoe
and clock in `tables.play.frames`.
"""
