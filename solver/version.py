"""The version that every record carries."""

VERSION = "0.3.0"
