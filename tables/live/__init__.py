"""The websockets: their consumers, their messages, and broadcasting."""
