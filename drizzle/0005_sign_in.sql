CREATE TABLE "passwords" (
	"user_id" text PRIMARY KEY NOT NULL,
	"hash" text NOT NULL
);
--> statement-breakpoint
INSERT INTO "passwords" SELECT "user_id", "password" FROM "accounts" WHERE "password" IS NOT NULL ON CONFLICT DO NOTHING;--> statement-breakpoint
UPDATE "tokens" SET "kind" = 'reset' WHERE "kind" = 'invitation' AND "owner_id" IN (SELECT "user_id" FROM "passwords");--> statement-breakpoint
DROP TABLE "accounts" CASCADE;--> statement-breakpoint
DROP TABLE "sign_ins" CASCADE;--> statement-breakpoint
DROP TABLE "verifications" CASCADE;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "scope" text DEFAULT 'write' NOT NULL;--> statement-breakpoint
ALTER TABLE "memories" ADD COLUMN "private_to" text;--> statement-breakpoint
ALTER TABLE "passwords" ADD CONSTRAINT "passwords_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "users" DROP COLUMN "email_verified";--> statement-breakpoint
ALTER TABLE "users" DROP COLUMN "image";--> statement-breakpoint
ALTER TABLE "users" DROP COLUMN "updated_at";--> statement-breakpoint
WITH RECURSIVE learned (id, model) AS (
	SELECT memories.id, runs.model FROM memories JOIN runs ON runs.id = memories.run_id
	UNION
	SELECT (applied ->> 'memoryId')::int, runs.model
	FROM proposals JOIN rounds ON rounds.id = ANY(round_ids) JOIN runs ON runs.id = rounds.run_id WHERE kind = 'memory'
	UNION
	SELECT heir.id, learned.model FROM learned JOIN memories heir ON learned.id = ANY(heir.sources) AND heir."by" = 'person'
)
UPDATE memories SET private_to = split_part(model, '/', 1) FROM learned
WHERE learned.id = memories.id AND model ~ '^(embedded|ollama|custom)/' AND model !~ '^ollama/.*cloud$';
