"""JSON, CSV and Parquet files, for scripts."""
