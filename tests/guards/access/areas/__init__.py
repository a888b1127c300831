"""Each module's `furnish(world)` adds an area's things to `world.names` and `world.secrets`."""
