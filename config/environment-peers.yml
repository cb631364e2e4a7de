# The end-to-end tests, and the tools that we compare answers and speed with.
# `make test` and `make bench` install it.
channels:
  - conda-forge
dependencies:
  - python=3.13
  - python-duckdb=1.5.1
  - polars=1
  - datasette
  - pytest
  - pytest-xdist
  - ruff
  - openpyxl
  - xlwt
  - python-calamine
  - pyarrow
  - pyyaml
  - jsonschema
  - postgresql
