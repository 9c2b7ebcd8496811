//! Readers and writers of level and model files.
