"""Classes and clubs: their members, work, events and progress."""
