# Each target installs the system packages that it lacks, and leaves nothing running.

BUILD := $(abspath $(or $(CARGO_TARGET_DIR),target))
PROFILE := release
SCHEMAS := sjmsmdl sjmstcl
SJMS := $(BUILD)/debug/sjms
VENV := $(BUILD)/venv/bin
MAVEN := mvn --batch-mode --no-transfer-progress --file java/pom.xml -Dsjms.command=$(SJMS)
CXF := java/cxf-adapter/run
CXF_FAILURES := java/cxf-adapter/known-failures
export RABBITMQ4 := $(BUILD)/rabbitmq4

.PHONY: run test interop bench schemas lint program baseline outside cxf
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
	@$(MAKE) --no-print-directory cxf
	cargo test --workspace --locked -- --include-ignored

## Runs the outside implementations.
interop:
	@scripts/setup interop
	@$(MAKE) --no-print-directory program outside cxf
	cargo run --release --locked --package sjms-interop

## Prints the benchmark tables.
bench:
	@scripts/setup bench
	@$(MAKE) --no-print-directory baseline outside
	@cargo build --release --locked --package sjms --package sjms-bench
	@$(BUILD)/release/sjms-bench $(BUILD)/release/sjms $(BUILD)/baseline

## Generates each .rng from its .rnc.
schemas:
	@scripts/setup test
	for name in $(SCHEMAS); do trang schemas/$$name.rnc schemas/$$name.rng || exit 1; done

# The rest are steps of the targets above.

lint: baseline $(VENV)/.installed
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- --deny warnings
	$(VENV)/ruff check --no-cache .
	$(VENV)/ruff format --no-cache --check examples harness
	$(VENV)/mypy --strict --cache-dir $(BUILD)/mypy examples/python
	@mkdir -p $(BUILD)/schemas
	for name in $(SCHEMAS); do \
	    trang schemas/$$name.rnc $(BUILD)/schemas/$$name.rng && \
	    diff -u schemas/$$name.rng $(BUILD)/schemas/$$name.rng || { echo "run: make schemas"; exit 1; }; \
	done

program:
	cargo build --workspace --locked

baseline:
	javac -Xlint:all -Werror -d $(BUILD)/baseline bench/java/Baseline.java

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
