# Bakes the recipes in assets/, in four slices. Copy it to .github/workflows/ in your repository, and
# set the variable SHATTER_PACKAGE there to the address of your copy of the package for Linux.
name: Bake

on: push

permissions:
  contents: read

jobs:
  bake:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        slice: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - name: Unpack shatter
        shell: bash
        env:
          PACKAGE: ${{ vars.SHATTER_PACKAGE }}
        run: curl -fsSL "$PACKAGE" | tar -xz --strip-components 1 -C "$RUNNER_TEMP"
      - name: Restore earlier bakes, so that those which are up to date are skipped
        uses: actions/cache@v4
        with:
          path: baked
          key: bakes-${{ matrix.slice }}-${{ github.sha }}
          restore-keys: bakes-${{ matrix.slice }}-
      - name: Start afresh if recipes came or went, which moves others between slices
        run: |
          git ls-files 'assets/*.toml' | cmp -s - baked/.assets || rm -rf baked
          mkdir -p baked && git ls-files 'assets/*.toml' >baked/.assets
      - name: Bake
        run: '"$RUNNER_TEMP/shatter" batch assets -o baked --slice ${{ matrix.slice }}/4'
      - uses: actions/upload-artifact@v4
        with:
          name: bakes-${{ matrix.slice }}
          path: baked
