CREATE TABLE "approvals" (
	"id" uuid PRIMARY KEY NOT NULL,
	"owner_id" text NOT NULL,
	"run_id" uuid NOT NULL,
	"session_id" uuid NOT NULL,
	"call_id" text NOT NULL,
	"kind" text NOT NULL,
	"revision" integer DEFAULT 1 NOT NULL,
	"tool" text NOT NULL,
	"input" json NOT NULL,
	"reason" text NOT NULL,
	"status" text DEFAULT 'pending' NOT NULL,
	"note" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "audit" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"at" timestamp (3) with time zone DEFAULT clock_timestamp() NOT NULL,
	"owner_id" text NOT NULL,
	"by" text NOT NULL,
	"action" text NOT NULL,
	"target" text NOT NULL,
	"detail" json,
	"run_id" uuid
);
--> statement-breakpoint
CREATE TABLE "spending" (
	"day" date NOT NULL,
	"lane" text NOT NULL,
	"owner_id" text NOT NULL,
	"shard" integer NOT NULL,
	"cost" double precision NOT NULL,
	"unpriced_tokens" double precision NOT NULL,
	CONSTRAINT "spending_day_lane_owner_id_shard_pk" PRIMARY KEY("day","lane","owner_id","shard")
);
--> statement-breakpoint
CREATE TABLE "tool_rules" (
	"role" text NOT NULL,
	"tool" text NOT NULL,
	"rule" text NOT NULL,
	"owner_id" text NOT NULL,
	CONSTRAINT "tool_rules_role_tool_pk" PRIMARY KEY("role","tool")
);
--> statement-breakpoint
CREATE TABLE "mcp_servers" (
	"name" text PRIMARY KEY NOT NULL,
	"owner_id" text NOT NULL,
	"config" text NOT NULL,
	"tools" json DEFAULT '[]'::json NOT NULL,
	"stamp" uuid DEFAULT gen_random_uuid() NOT NULL,
	"error" text,
	"checked_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "episodes" (
	"run_id" uuid PRIMARY KEY NOT NULL,
	"owner_id" text NOT NULL,
	"thread_id" uuid NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"terms" "tsvector" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "memories" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "memories_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"owner_id" text NOT NULL,
	"text" text NOT NULL,
	"sources" integer[] NOT NULL,
	"by" text NOT NULL,
	"run_id" uuid,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"archived_as" text,
	"archived_by" text,
	"archived_run_id" uuid,
	"archived_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "skill_versions" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"owner_id" text NOT NULL,
	"name" text NOT NULL,
	"number" integer NOT NULL,
	"description" text NOT NULL,
	"files" json NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "skills" (
	"owner_id" text NOT NULL,
	"name" text NOT NULL,
	"enabled" boolean DEFAULT true NOT NULL,
	"version_id" uuid,
	CONSTRAINT "skills_owner_id_name_pk" PRIMARY KEY("owner_id","name")
);
--> statement-breakpoint
CREATE TABLE "file_versions" (
	"file_id" uuid NOT NULL,
	"version" integer NOT NULL,
	"owner_id" text NOT NULL,
	"content" text NOT NULL,
	"bytes" integer NOT NULL,
	"outside_text" boolean NOT NULL,
	"run_id" uuid,
	"restored_from" integer,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "file_versions_file_id_version_pk" PRIMARY KEY("file_id","version")
);
--> statement-breakpoint
CREATE TABLE "files" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"owner_id" text NOT NULL,
	"path" text NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	CONSTRAINT "files_ownerId_path_unique" UNIQUE("owner_id","path")
);
--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "output" json;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "indexed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit" ADD CONSTRAINT "audit_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "spending" ADD CONSTRAINT "spending_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tool_rules" ADD CONSTRAINT "tool_rules_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD CONSTRAINT "mcp_servers_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "episodes" ADD CONSTRAINT "episodes_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memories" ADD CONSTRAINT "memories_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "skill_versions" ADD CONSTRAINT "skill_versions_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "skills" ADD CONSTRAINT "skills_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "skills" ADD CONSTRAINT "skills_version_id_skill_versions_id_fk" FOREIGN KEY ("version_id") REFERENCES "public"."skill_versions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "file_versions" ADD CONSTRAINT "file_versions_file_id_files_id_fk" FOREIGN KEY ("file_id") REFERENCES "public"."files"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "file_versions" ADD CONSTRAINT "file_versions_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "files" ADD CONSTRAINT "files_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "approvals_owner_id_created_at_id_index" ON "approvals" USING btree ("owner_id","created_at","id");--> statement-breakpoint
CREATE INDEX "approvals_run_id_index" ON "approvals" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "approvals_session_id_index" ON "approvals" USING btree ("session_id") WHERE "approvals"."status" = 'pending';--> statement-breakpoint
CREATE INDEX "audit_at_id_index" ON "audit" USING btree ("at","id");--> statement-breakpoint
CREATE INDEX "episodes_owner_id_at_index" ON "episodes" USING btree ("owner_id","at");--> statement-breakpoint
CREATE INDEX "episodes_terms_index" ON "episodes" USING gin ("terms");--> statement-breakpoint
CREATE INDEX "memories_owner_id_archived_at_index" ON "memories" USING btree ("owner_id","archived_at");--> statement-breakpoint
CREATE INDEX "memories_owner_id_text_index" ON "memories" USING btree ("owner_id","text");--> statement-breakpoint
CREATE UNIQUE INDEX "skill_versions_owner_id_name_number_index" ON "skill_versions" USING btree ("owner_id","name","number");--> statement-breakpoint
CREATE INDEX "file_versions_owner_id_index" ON "file_versions" USING btree ("owner_id");--> statement-breakpoint
CREATE INDEX "runs_to_index" ON "runs" USING btree ("owner_id","created_at") WHERE not "runs"."indexed" and "runs"."origin" = 'person' and "runs"."parent_id" is null;