-- Episodes from before they had tags are derived again.
UPDATE "runs" SET "indexed" = false WHERE "id" IN (SELECT "run_id" FROM "episodes" WHERE "tags" = '{}');--> statement-breakpoint
DELETE FROM "episodes" WHERE "tags" = '{}';
