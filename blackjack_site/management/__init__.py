"""The operator's commands for hosting."""
