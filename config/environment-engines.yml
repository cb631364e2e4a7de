# The engines that run our scripts, and the servers that we read. `make test-engines` installs it.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pytest
  - python-duckdb=1.5.1
  - pyspark=4.1
  - openjdk=17
  - sqlite=3
  - postgresql
  - mysql-server
  - mysql-client
  - seaweedfs
  - trino-server=434
