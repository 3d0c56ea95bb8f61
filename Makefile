# Every target sets up what it needs, and can be run again.
# All of them use the release profile, so that clingo is built once.

CARGO ?= cargo
PROFILE = --release --locked
STRATAGEM = $(CARGO) run $(PROFILE) --quiet --
# The engine's classpath without its bots, whose manifests name jars that are not there.
ENGINE_JARS = JSON.parse(fs.readFileSync(0)).classpath.split(":").filter(jar => !jar.includes("/bots/")).join(":")
# The names of the tests that are ignored only because they read the reference data.
SHARED_TESTS = $(shell grep -rhF -A2 'ignore = "needs ../shared"' tests/it | sed -n 's/^ *fn \([a-z0-9_]*\).*/\1/p')

.PHONY: demo demo-microrts demo-chess build test test-python test-slurm lint
.NOTPARALLEL:

demo: demo-microrts demo-chess

demo-microrts: build
	@tools/require java
	$(STRATAGEM) microrts synth --map basesWorkers8x8A \
		--opponents WorkerRush,LightRush,HeavyRush,RangedRush --time 30s

demo-chess: build
	@tools/require stockfish
	$(STRATAGEM) chess learn --time 20s

build:
	@tools/require build
	$(CARGO) build $(PROFILE)

test: build
	@tools/require java stockfish browser
	$(STRATAGEM) microrts setup
	$(CARGO) test $(PROFILE)
	if [ -d ../shared ]; then $(CARGO) test $(PROFILE) --test it -- --ignored $(SHARED_TESTS); fi

# The wheel is made of what `build` has compiled, clingo included.
test-python: build
	@tools/require java stockfish python
	tools/check-python

# Starts a Slurm cluster of one node on loopback, and stops it afterwards.
test-slurm:
	@tools/require build slurm
	$(CARGO) test $(PROFILE) --test it sweep::slurm -- --ignored

lint: build
	@tools/require java python node shellcheck
	$(CARGO) fmt --all --check
	$(CARGO) clippy $(PROFILE) --workspace --all-targets -- -D warnings
	classpath=$$($(STRATAGEM) microrts setup --json | node -p '$(ENGINE_JARS)') && \
		javac -Xlint:all -Werror --release 11 -proc:none -sourcepath '' -cp "$$classpath" \
		-d target/java-lint $(wildcard microrts/*/*.java tests/it/*/*.java)
	npm ci --no-audit --no-fund
	npm run lint
	shellcheck .ci/run tools/*
