"""The fields of a set-up: how each is named, read and changed."""
