-- Who looked up a symbol was not recorded, so only a sole user keeps the list. The cached prices stay.
DELETE FROM "cached_listings" WHERE (SELECT count(*) FROM "users") <> 1;--> statement-breakpoint
ALTER TABLE "cached_listings" ADD COLUMN "owner_id" text;--> statement-breakpoint
UPDATE "cached_listings" SET "owner_id" = (SELECT min("id") FROM "users");--> statement-breakpoint
ALTER TABLE "cached_listings" ALTER COLUMN "owner_id" SET NOT NULL;--> statement-breakpoint
ALTER TABLE "cached_listings" DROP CONSTRAINT "cached_listings_pkey";--> statement-breakpoint
ALTER TABLE "cached_listings" ADD CONSTRAINT "cached_listings_owner_id_symbol_pk" PRIMARY KEY("owner_id","symbol");--> statement-breakpoint
ALTER TABLE "cached_listings" ADD CONSTRAINT "cached_listings_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;
