"""Players, permissions and the site's switches in the admin."""
