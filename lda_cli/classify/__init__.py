"""Labelling texts: features, linear classifiers, their confidence and their scores."""
