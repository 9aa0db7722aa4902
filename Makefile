# Each target installs the system packages that it lacks, and leaves nothing running.

BUILD := $(abspath $(or $(CARGO_TARGET_DIR),target))
PROFILE := release
SCHEMAS := sjmsmdl sjmstcl
SJMS := $(BUILD)/debug/sjms
VENV := $(BUILD)/venv/bin
MAVEN := mvn --batch-mode --no-transfer-progress --file java/pom.xml -Dsjms.command=$(SJMS)
KIT := java/kit/target/classes:java/kit/target/lib/*
CXF := java/cxf-adapter/run
CXF_FAILURES := java/cxf-adapter/known-failures
export RABBITMQ4 := $(BUILD)/rabbitmq4

.PHONY: run test interop bench install-check fuzz schemas lint program baseline outside cxf
.NOTPARALLEL:

## Runs the corpus on the null provider. ARGS goes to `sjms run`.
run:
	@scripts/setup run
	@cargo run --profile $(PROFILE) --locked --package sjms -- run $(ARGS)

## Runs every check, with throwaway brokers on loopback.
test:
	@scripts/setup test
	@$(MAKE) --no-print-directory lint program
	$(VENV)/python harness/tests/protocol_schema.py $(SJMS)
	$(MAVEN) package
	@$(MAKE) --no-print-directory baseline cxf
	cargo test --workspace --locked -- --include-ignored

## Runs the outside implementations.
interop:
	@scripts/setup interop
	@$(MAKE) --no-print-directory program outside cxf
	cargo run --release --locked --package sjms-interop

## Prints the benchmark tables, or those that ARGS names.
bench:
	@scripts/setup bench
	@$(MAKE) --no-print-directory outside baseline
	@$(MAVEN) --quiet --activate-profiles bench --projects perf-test package
	@cargo build --release --locked --package sjms --package sjms-bench
	@$(BUILD)/release/sjms-bench $(BUILD)/release/sjms '$(BUILD)/baseline:$(KIT)' $(ARGS)

## Installs the program, the library and the Java kit in each way that the docs give, and uses each from outside.
install-check:
	@scripts/setup install-check
	scripts/install-check $(BUILD)/install-check

## Feeds each of our parsers for SECONDS, 600 by default.
fuzz:
	@scripts/setup fuzz
	fuzz/run $(BUILD)/fuzz $(or $(SECONDS),600)

## Generates each .rng from its .rnc.
schemas:
	@scripts/setup test
	for name in $(SCHEMAS); do trang schemas/$$name.rnc schemas/$$name.rng || exit 1; done

# The rest are steps of the targets above.

lint: $(VENV)/.installed
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --all-features --locked -- --deny warnings
	$(VENV)/ruff check --no-cache .
	$(VENV)/ruff format --no-cache --check examples harness
	$(VENV)/mypy --strict --cache-dir $(BUILD)/mypy examples/python examples/shop
	@mkdir -p $(BUILD)/schemas
	for name in $(SCHEMAS); do \
	    trang schemas/$$name.rnc $(BUILD)/schemas/$$name.rng && \
	    diff -u schemas/$$name.rng $(BUILD)/schemas/$$name.rng || { echo "run: make schemas"; exit 1; }; \
	done

program:
	cargo build --workspace --locked

baseline:
	javac -Xlint:all -Werror -cp '$(KIT)' -d $(BUILD)/baseline bench/java/*.java

# Debian has no RabbitMQ 4. Without micromamba, what needs it is reported as skipped.
outside:
	$(MAVEN) --quiet -DskipTests package
	if [ ! -d $(RABBITMQ4) ] && command -v micromamba >/dev/null; then \
	    micromamba create --yes --quiet --prefix $(RABBITMQ4) --channel conda-forge rabbitmq-server=4.2; \
	fi

cxf:
	$(SJMS) run --client $(CXF) --known-failures $(CXF_FAILURES)/client.txt
	$(SJMS) run --service $(CXF) --known-failures $(CXF_FAILURES)/service.txt
	$(SJMS) run --client $(CXF) --service $(CXF) --known-failures $(CXF_FAILURES)/both.txt

$(VENV)/.installed: scripts/requirements.txt
	python3 -m venv $(BUILD)/venv
	$(VENV)/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@
