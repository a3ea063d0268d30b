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
      - name: Start afresh if recipes came, went or were renamed, which moves others between slices
        run: |
          names=$(git ls-files 'assets/*.toml'; git grep -w name -- 'assets/*.toml' || true)
          echo "$names" | cmp -s - baked/.names || rm -rf baked
          mkdir -p baked && echo "$names" >baked/.names
      - name: Bake
        run: '"$RUNNER_TEMP/shatter" batch assets -o baked --slice ${{ matrix.slice }}/4'
      - uses: actions/upload-artifact@v4
        with:
          name: bakes-${{ matrix.slice }}
          path: baked
