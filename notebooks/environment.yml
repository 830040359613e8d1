name: tway-notebooks
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python
  - ipykernel
  - nbconvert-core
  - pandas
  - pyarrow
