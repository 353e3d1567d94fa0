"""The felt, and the frames that carry it to a browser. docs/frames.md describes them.

`frames.felt_frame` makes a frame from rules and a round alone. `picture.Picture` adds what a live
table has besides: its seats, shoe and clock.
"""
