"""Runs Clang: preprocessing, the rewriting of what is no C++, compilation, and the cache of both results."""
