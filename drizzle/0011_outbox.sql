CREATE TABLE "outbox" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"owner_id" text NOT NULL,
	"destination" text NOT NULL,
	"thread_id" text,
	"key" text,
	"text" text,
	"approval_id" uuid,
	"run_id" uuid,
	"occurrence_id" uuid,
	"status" text DEFAULT 'pending' NOT NULL,
	"sent_parts" integer DEFAULT 0 NOT NULL,
	"sending" boolean DEFAULT false NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"error" text,
	"queued_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "occurrences" ADD COLUMN "alert" text;--> statement-breakpoint
ALTER TABLE "triggers" ADD COLUMN "by_model" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "outbox" ADD CONSTRAINT "outbox_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "outbox" ADD CONSTRAINT "outbox_approval_id_approvals_id_fk" FOREIGN KEY ("approval_id") REFERENCES "public"."approvals"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "outbox" ADD CONSTRAINT "outbox_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "outbox" ADD CONSTRAINT "outbox_occurrence_id_occurrences_id_fk" FOREIGN KEY ("occurrence_id") REFERENCES "public"."occurrences"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "outbox_destination_key_index" ON "outbox" USING btree ("destination","key");--> statement-breakpoint
CREATE INDEX "outbox_pending" ON "outbox" USING btree ("destination") WHERE "outbox"."status" = 'pending';--> statement-breakpoint
CREATE INDEX "outbox_run_id_index" ON "outbox" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "outbox_approval_id_index" ON "outbox" USING btree ("approval_id");--> statement-breakpoint
CREATE INDEX "outbox_occurrence_id_index" ON "outbox" USING btree ("occurrence_id");--> statement-breakpoint
INSERT INTO "outbox" ("owner_id", "destination", "thread_id", "key", "text", "approval_id", "run_id", "status", "sent_parts", "sending", "attempts", "queued_at")
SELECT "owner_id", "app" || ':' || "sender_id", "reply"."thread_id", "key", "text", "approval_id", "run_id",
	CASE WHEN "due_at" IS NULL THEN 'sent' ELSE 'pending' END, "sent_parts", "sending", "attempts",
	CASE WHEN "due_at" IS NULL THEN "reply"."created_at" ELSE now() END
FROM "chat_replies" "reply" JOIN "pairings" ON "pairings"."id" = "pairing_id" ORDER BY "reply"."id";--> statement-breakpoint
-- An occurrence that is still 'started' told of a request for a decision. An attempt with no outcome was cut off.
INSERT INTO "outbox" ("owner_id", "destination", "occurrence_id", "run_id", "text", "status", "attempts", "error")
SELECT "owner_id", "destination", "id", CASE WHEN "state" <> 'started' THEN "run_id" END,
	CASE WHEN "delivery" <> 'sent' THEN concat_ws(E'\n\n', concat_ws(': ', "name", "subject"),
		CASE WHEN "state" = 'started' THEN 'This run needs your decision. Open the inbox in FinBayes.' END,
		CASE WHEN "tripped" THEN 'The trigger is paused, since its runs keep failing.' END) END,
	CASE WHEN "was_cut_off" THEN 'failed' ELSE "delivery" END, "attempts",
	CASE WHEN "was_cut_off" THEN 'FinBayes stopped while sending this. It may have arrived.' ELSE "delivery_error" END
FROM "occurrences", LATERAL (SELECT "delivery" = 'pending' AND "attempts" > 0 AND "delivery_error" IS NULL) "attempt" ("was_cut_off")
WHERE "delivery" IS NOT NULL AND "destination" IS NOT NULL AND "run_id" IS NOT NULL AND "posted_at" IS NOT NULL
ORDER BY "posted_at";--> statement-breakpoint
ALTER TABLE "chat_replies" DISABLE ROW LEVEL SECURITY;--> statement-breakpoint
DROP TABLE "chat_replies" CASCADE;--> statement-breakpoint
DROP INDEX "occurrences_to_deliver";--> statement-breakpoint
ALTER TABLE "chat_apps" DROP COLUMN "poller";--> statement-breakpoint
ALTER TABLE "chat_apps" DROP COLUMN "poller_until";--> statement-breakpoint
ALTER TABLE "occurrences" DROP COLUMN "destination";--> statement-breakpoint
ALTER TABLE "occurrences" DROP COLUMN "delivery";--> statement-breakpoint
ALTER TABLE "occurrences" DROP COLUMN "attempts";--> statement-breakpoint
ALTER TABLE "occurrences" DROP COLUMN "deliver_at";--> statement-breakpoint
ALTER TABLE "occurrences" DROP COLUMN "delivery_error";--> statement-breakpoint
ALTER TABLE "triggers" DROP COLUMN "over_limit";