name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-22.04]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Qt's libraries, and torch for the CPU
        if: runner.os == 'Linux'
        env:
          # A repository variable: the address of PyTorch's index of CPU builds.
          TORCH_CPU_INDEX: ${{ vars.TORCH_CPU_INDEX }}
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libgl1 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0 poppler-utils
          python -m venv .venv
          .venv/bin/pip install -c constraints.txt torch --extra-index-url "${TORCH_CPU_INDEX:?Set this repository variable}"
      - run: python run.py --check
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress
      - run: python run.py --package
      - run: dist/netra-desktop/netra-desktop self-test
      - name: Pack the folder, keeping its permissions
        if: runner.os != 'Windows'
        run: tar -C dist -czf netra-desktop.tar.gz netra-desktop
      - uses: actions/upload-artifact@v4
        with:
          name: netra-desktop-${{ runner.os }}
          path: ${{ runner.os == 'Windows' && 'dist/*-setup.exe' || 'netra-desktop.tar.gz' }}
