"""The independent checker of certificates, as specified in docs/certificates.md.

It imports the standard library only, and never searches. Copy this folder anywhere and run
``python -m verifier certificate.json`` beside it.

Read it in this order: _syntax, _formulas, _classes, _realize, _refute, _bounds, _statement.
"""

from ._statement import verify
from ._syntax import Rejected, TooLarge, load

__all__ = ["Rejected", "TooLarge", "load", "verify"]
