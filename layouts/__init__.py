"""What a dungeon is: its model, geometry, routes, fairness and file."""
