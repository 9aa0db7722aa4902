# Each target installs the system packages that it lacks, and leaves nothing running.

BUILD := $(or $(CARGO_TARGET_DIR),target)
PROFILE := release
SCHEMAS := sjmsmdl sjmstcl

.PHONY: run test bench schemas baseline
.NOTPARALLEL:

## Runs the corpus on the null provider. ARGS goes to `sjms run`.
run:
	@scripts/setup run
	@cargo run --profile $(PROFILE) --locked --package sjms -- run $(ARGS)

## Runs every check, with throwaway brokers on loopback.
test:
	@scripts/setup test
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- --deny warnings
	@$(MAKE) --no-print-directory baseline
	@mkdir -p $(BUILD)/schemas
	for name in $(SCHEMAS); do \
	    trang schemas/$$name.rnc $(BUILD)/schemas/$$name.rng && \
	    diff -u schemas/$$name.rng $(BUILD)/schemas/$$name.rng || { echo "run: make schemas"; exit 1; }; \
	done
	cargo test --workspace --locked -- --include-ignored

## Prints the benchmark tables.
bench:
	@scripts/setup bench
	@$(MAKE) --no-print-directory baseline
	@cargo run --release --locked --package sjms-bench -- $(BUILD)/baseline

## Generates each .rng from its .rnc.
schemas:
	@scripts/setup test
	for name in $(SCHEMAS); do trang schemas/$$name.rnc schemas/$$name.rng || exit 1; done

baseline:
	javac -Xlint:all -Werror -d $(BUILD)/baseline bench/java/Baseline.java
