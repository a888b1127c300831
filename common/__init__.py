"""What every package needs and none owns. `api` and `guards` stand on the modules beside them."""
