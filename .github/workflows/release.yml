name: Release

on:
  push:
    tags: ["v*"]

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: .ci/release
      - uses: actions/upload-artifact@v4
        with: { name: packages, path: build/release }

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions: { contents: write }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: packages, path: packages }
      - id: tarball
        run: echo "path=$(ls packages/*.tar.gz)" >>"$GITHUB_OUTPUT"
      - name: Try the action with the program that it will fetch
        uses: ./
        with:
          tarball: ${{ steps.tarball.outputs.path }}
          path: corpora/lints/kit-places-itself
          seconds: "5"
          upload: "false"
      - run: gh release create "$GITHUB_REF_NAME" packages/* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
