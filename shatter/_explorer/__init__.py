"""The live page: its questions to the engine, and the server, widget and site that carry them."""

from shatter._runtime.exports import on_demand

__getattr__ = on_demand(
    __name__, answering=("HOMES", "reply"), server=("Server",), setting=("read_setting",)
)
