# The same tools and versions as CI: those of the active environment, after `pip install -e ".[lint]"`.
repos:
  - repo: local
    hooks:
      - { id: ruff, name: ruff, entry: ruff check --fix, language: system, types: [python] }
      - { id: ruff-format, name: ruff format, entry: ruff format, language: system, types: [python] }
      - { id: mypy, name: mypy, entry: mypy, language: system, files: ^regsim/, pass_filenames: false }
      - { id: layers, name: import layers, entry: lint-imports, language: system, files: ^regsim/, pass_filenames: false }
