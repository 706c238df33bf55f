CREATE TABLE "reservations" (
	"holder" uuid PRIMARY KEY NOT NULL,
	"entries" json NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "approvals" ADD COLUMN "idempotency_key" text;