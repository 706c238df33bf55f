ALTER TABLE "proposals" ADD COLUMN "model" text;--> statement-breakpoint
UPDATE proposals SET model = runs.model FROM rounds JOIN runs ON runs.id = rounds.run_id WHERE rounds.id = proposals.round_ids[1];
