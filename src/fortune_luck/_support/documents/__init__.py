"""Frozen classes to and from JSON-ready documents, guided by their annotations.

A field's annotation is the one statement of what it may hold. It checks a row that is built in
Python, reads a file, and gives the JSON Schema.
"""

from typing import Any, TypeAlias

Document: TypeAlias = dict[str, Any]
