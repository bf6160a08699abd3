"""The mathematics of an SVM and the proof of its optimum. Imports no other stage."""
