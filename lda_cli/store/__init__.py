"""What is kept on disk: the model folder, stored runs, the stage cache, and publishing a run whole."""
