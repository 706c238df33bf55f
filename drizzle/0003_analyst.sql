ALTER TABLE "runs" ADD COLUMN "as_of" date;--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "as_of" date;