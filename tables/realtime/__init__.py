"""What all live pages share: the hub, the base socket, the table thread and the sweeper."""
