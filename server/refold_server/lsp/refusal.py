"""Saying no to a request."""

import logging

from lsprotocol import types
from pygls.exceptions import JsonRpcException


class Refusal(JsonRpcException):
    """An error in answer to a request. The editor shows its message to the user."""

    def __init__(self, message: str) -> None:
        super().__init__(message, types.LSPErrorCodes.RequestFailed)


def log_no_refusals() -> None:
    """Keeps pygls from logging each refusal with a traceback, as if the server had failed."""

    def is_no_refusal(record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], Refusal))

    logging.getLogger("pygls.protocol.json_rpc").addFilter(is_no_refusal)
