"""The drill's rated questions, and the rating that their answers move."""
