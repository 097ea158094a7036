"""`odegui self-test`: use the real window as a teacher would, so that every lazy import and resource is needed once.

It goes by the program's own lists of models, views, methods, exports and languages.
"""
