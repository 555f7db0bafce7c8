"""The live page: its questions to the engine, and the server, widget and site that carry them."""
