"""What several features need and none owns."""
