"""Steps put into words and onto a page."""
